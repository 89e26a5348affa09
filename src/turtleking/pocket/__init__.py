"""The whole app inside a phone's browser.

`carrier`, `store` and `warm` run there, in a worker. The other modules build the site.
"""
