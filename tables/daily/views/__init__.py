"""The pages under /daily/, and the lobby's tile."""
