"""Views, overlay, sprites and sound. The only importer of arcade."""
