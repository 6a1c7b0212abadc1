"""The box's Wi-Fi: a hotspot when there is no network, and joining one from the owner's page."""
