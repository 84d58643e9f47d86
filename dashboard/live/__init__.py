"""The live loop: edits arrive over a websocket and painted results go back."""
