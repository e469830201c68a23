"""“Can you beat my network?”: playing the network in someone's link."""
