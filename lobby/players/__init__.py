"""What spans many games: profiles, ratings, export, deletion and guest clean-up."""
