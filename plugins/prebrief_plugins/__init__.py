"""The built-in plugins. Like anyone else's, they import only `prebrief.api`."""
