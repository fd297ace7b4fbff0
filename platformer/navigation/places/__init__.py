"""Where a body can stand or hold on: surfaces, ladders and moving platforms."""
