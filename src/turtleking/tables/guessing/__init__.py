"""Those who are out, or only watch, guess who drinks and send reactions to the TV."""
