"""The site: settings, the command line, accounts, pages, REST and the sockets."""
