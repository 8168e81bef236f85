# A font for Hindi in charts.
debian fonts-lohit-deva
