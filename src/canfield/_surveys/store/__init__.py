"""The folder of Parquet files that a survey keeps."""
