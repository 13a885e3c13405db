"""The messages and stubs of the gRPC interface. They are made when the package is built."""
