"""What must be set before a site opens: on the admin's first page, and in `istaka check --deploy`."""
