"""What the table shares: the keeper's page, the fight, the cast, recaps and the television."""
