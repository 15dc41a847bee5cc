//! Many games stepped at once, for the Python package. No part of the API.
