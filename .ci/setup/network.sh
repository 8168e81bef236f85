# One test joins two network namespaces of its own.
debian iproute2
