"""What the tabs share: the workspace, the board under the pointer, and the controls of scene and time."""
