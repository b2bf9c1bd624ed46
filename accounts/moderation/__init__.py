"""Reports, sanctions, appeals, the roles of staff and the log of their acts."""
