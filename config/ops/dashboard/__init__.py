"""The figures on the admin's first page. The worker sums them, and the page reads only the sums."""
