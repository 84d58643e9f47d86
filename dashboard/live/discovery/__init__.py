"""The Discover tab's side of the live loop."""
