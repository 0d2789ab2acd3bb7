"""The socket server: one for each process, with the sockets that it holds."""
