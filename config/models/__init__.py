"""What the operator sees and says: the dashboard's figures, banners, and messages from the contact form."""

from config.models.banner import Banner
from config.models.enquiry import Enquiry
from config.models.figures import Figures, Headcount, Visit
from config.models.milestone import Milestone

__all__ = ["Banner", "Enquiry", "Figures", "Headcount", "Milestone", "Visit"]
