"""What the editor stores in a project: settings, GUIDs, materials and import settings."""
