"""What it takes to face the internet: workers, caches, proxies and static files."""
