"""Making the weights of `hard` by self-play. It needs a C compiler; playing does not."""
