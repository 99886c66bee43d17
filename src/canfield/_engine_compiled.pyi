from canfield._engine import Piles as Piles
