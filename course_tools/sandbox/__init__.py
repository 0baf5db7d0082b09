"""Running untrusted code: the fork server, the seal on its children, and the limits on them."""
