"""The journal as a folder of Markdown files, such as an Obsidian vault: bringing one in, and writing one out."""
