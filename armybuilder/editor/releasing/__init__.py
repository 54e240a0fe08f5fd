"""The admin's way from a draft or an archive to a release, with what it does to saved lists."""
