"""From highlights to a gist that can be published: house style, keywords and a headline."""
