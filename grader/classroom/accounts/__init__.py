"""Who a visitor is, how they sign in, and how much they may ask."""
