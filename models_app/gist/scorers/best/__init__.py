"""The `best` recipe: trees and recurrent nets that read a whole judgment, and vote."""
