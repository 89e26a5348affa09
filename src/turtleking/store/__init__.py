"""The stored records, the `Store` that keeps them, and the transaction that changes them."""
