"""What search engines and chat apps are shown: listed pages, their addresses, and previews of links."""
