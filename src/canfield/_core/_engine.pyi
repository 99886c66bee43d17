from canfield._model.engine import Piles as Piles
