"""The addresses by which people and crawlers find a page."""

from django.urls import path

from oddsweb.pages.crawlers import robots, sitemap
from oddsweb.pages.home import home
from oddsweb.pages.search import search, suggestions

urlpatterns = [
    path("", home, name="home"),
    path("search/", search),
    path("search/suggestions/", suggestions),
    path("sitemap.xml", sitemap),
    path("robots.txt", robots),
]
