"""The contact form, and answering it in the admin."""
