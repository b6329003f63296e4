# OAP needs this file, and we need nothing in it.
