"""The web services. `hub` gives their clients, and only `network.transport` touches the network."""
