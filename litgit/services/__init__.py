"""The web services, one module for each. Only `transport` touches the network."""
