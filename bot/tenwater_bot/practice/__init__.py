"""The bundled practice game, its loopback server and a browser to show it in."""
