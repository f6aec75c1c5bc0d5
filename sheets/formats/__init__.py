"""Characters as files. Each reader gives a `Record`, which `conversion` makes into a sheet."""
