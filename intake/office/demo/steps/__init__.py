"""What the demo's scenes can have people do, in one module for each subject. Every module here is loaded."""
