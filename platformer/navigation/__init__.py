"""Goal in, buttons and a reason out. One module for each kind of navigator."""
