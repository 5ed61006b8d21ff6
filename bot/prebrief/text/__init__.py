"""Understanding text. Nothing here touches the store, the clock or the network."""
