"""From a source's changes to stored, tagged and clustered items. `import` and `run` share it."""
