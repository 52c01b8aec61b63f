"""The addresses by which people and crawlers find a page."""

from django.urls import path

from oddsweb.pages.home import home

urlpatterns = [path("", home, name="home")]
