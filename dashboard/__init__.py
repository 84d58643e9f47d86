"""The page and the command line. Importing this package loads no Streamlit."""
