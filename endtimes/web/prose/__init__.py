"""Drawing Markdown, with the plugins that make it playable."""
