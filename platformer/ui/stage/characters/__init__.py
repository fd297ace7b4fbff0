"""The characters: their pictures, their stances, what they hold and the marks over them."""
