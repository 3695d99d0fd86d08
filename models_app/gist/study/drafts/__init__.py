"""The published study's GPT-2 generator, which writes a draft of a gist."""
