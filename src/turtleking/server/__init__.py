"""Carries requests and live updates over HTTP, and offers the JSON API."""
