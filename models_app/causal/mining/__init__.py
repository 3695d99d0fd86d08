"""The grammar that `causal.mine` finds connectives and clauses with."""
