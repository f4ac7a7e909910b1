"""What the set-up page needs: the sources on offer, its form, and the check of a camera."""
