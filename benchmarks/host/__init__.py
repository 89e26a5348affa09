"""One server under the load of many tables. The method and figures are in docs/speed.md."""
