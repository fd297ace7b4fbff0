"""Drawing primitives: shapes, meshes, pictures, text and the camera."""
