game-title = Shoalfire
