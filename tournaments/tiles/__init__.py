"""Events with real tiles: names in place of accounts, printed cards, and results that are typed in."""
