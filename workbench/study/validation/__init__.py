"""How well the methods do on the lab's data. Nothing here sees a case."""
